# The front door. CMake does the building; see docs/contributing.md.
PREFIX ?= /usr/local
CHECK := build/check
C_FILES = $(shell find include src games apps bench tests examples -name '*.[ch]' | sort)
JOBS := $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all demo test soak bench format docs golden install clean

all:
	@sh scripts/packages.sh build
	@test -f build/build.ninja || cmake -S . -B build -G Ninja --log-level=WARNING
	@cmake --build build

demo: all
	@sh scripts/packages.sh video
	@sh scripts/demo.sh build/bin/kiln build/demo

# `make test LABEL=unit` runs one group: unit, commands, game or lint.
test: node_modules/.package-lock.json
	@sh scripts/packages.sh build video test
	@test -f $(CHECK)/build.ninja || cmake -S . -B $(CHECK) -G Ninja --log-level=WARNING \
		-DKILN_TESTS=ON -DKILN_BENCH=ON -DKILN_SANITIZE=ON
	@cmake --build $(CHECK)
	@node scripts/run-tests.mjs $(CHECK) --parallel $(JOBS) $(if $(LABEL),--label-regex '^$(LABEL)$$')

soak: all
	@KILN_SOAK=1 $(MAKE) --no-print-directory test

# `make bench ROWS="raster png"` measures only those.
bench: all node_modules/.package-lock.json
	@sh scripts/packages.sh test
	@cmake -S . -B build --log-level=WARNING -DKILN_BENCH=ON
	@cmake --build build
	@node bench/prepare.mjs build/bin/kiln build/bench/work
	@build/bin/kiln-bench build/bench.json $(ROWS)

format: all
	clang-format -i $(C_FILES)
	build/bin/kiln fmt $(shell find content games -name '*.json' | sort)

docs: all
	build/bin/kiln docs -o docs/blocks
	sh scripts/demo.sh build/bin/kiln build/demo
	cp build/demo/fight.png docs/images/fight.png

# Records how every template and example plays, after a change to the simulation, the bots or one of them.
golden: all
	@sh scripts/packages.sh test
	@cmake -S . -B build --log-level=WARNING -DKILN_TESTS=ON
	@cmake --build build --target portable_runner
	KILN_GOLDEN=1 node tests/portable/hashes.test.mjs
	KILN_GOLDEN=1 node tests/e2e/replay.test.mjs

install: all
	cmake --install build --prefix "$(PREFIX)"

clean:
	rm -rf build

node_modules/.package-lock.json: package-lock.json
	@sh scripts/packages.sh node
	npm ci --no-audit --no-fund
