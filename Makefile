# The front door. CMake does the building; see docs/contributing.md.
PREFIX ?= /usr/local
BUILD := build
CHECK := build/check
C_FILES = $(shell find include src games apps bench tests examples -name '*.[ch]' | sort)
JOBS := $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all demo test soak bench format docs golden windows install clean

all:
	@sh scripts/packages.sh build
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING
	@cmake --build $(BUILD)

demo: all
	@sh scripts/packages.sh video
	@sh scripts/demo.sh $(BUILD)/bin/kiln $(BUILD)/demo
	@sh scripts/demo-delivery.sh $(BUILD)/bin/kiln $(BUILD)/demo

# `make test LABEL=unit` runs one group: unit, commands, game, gate, delivery, online, embedding or
# lint. Many tests spend their time waiting, so one more runs at once than there are cores.
test: node_modules/.package-lock.json
	@sh scripts/packages.sh build video windows test
	@sh scripts/tools.sh caddy seaweedfs libenet-arm64
	@test -f $(CHECK)/build.ninja || cmake -S . -B $(CHECK) -G Ninja --log-level=WARNING \
		-DKILN_TESTS=ON -DKILN_BENCH=ON -DKILN_SANITIZE=ON
	@cmake --build $(CHECK)
	@node scripts/run-tests.mjs $(CHECK) --parallel $$(($(JOBS) + 1)) $(if $(LABEL),--label-regex '^$(LABEL)$$')

soak: all
	@KILN_SOAK=1 $(MAKE) --no-print-directory test

# `make bench ROWS="raster png"` measures only those.
bench: all node_modules/.package-lock.json
	@sh scripts/packages.sh test
	@sh scripts/tools.sh nginx
	@cmake -S . -B $(BUILD) --log-level=WARNING -DKILN_BENCH=ON
	@cmake --build $(BUILD)
	@node bench/prepare.mjs $(BUILD)/bin/kiln $(BUILD)/bench/work
	@$(BUILD)/bin/kiln-bench $(BUILD)/bench.json $(ROWS)

format: all
	clang-format -i $(C_FILES)
	$(BUILD)/bin/kiln fmt $(shell find content games -name '*.json' | sort)

docs: all
	$(BUILD)/bin/kiln docs -o docs/blocks
	sh scripts/demo.sh $(BUILD)/bin/kiln $(BUILD)/demo
	cp $(BUILD)/demo/fight.png docs/images/fight.png
	$(BUILD)/bin/kiln preview $(patsubst %,content/proof/cosmetic/%.json,hoodie crown ice-pistol rainbow-trail) \
	    -o docs/images/skins.png
	$(BUILD)/bin/kiln preview content/templates/film/mythic.json --video --until 256t --size 960x540 -o $(BUILD)/demo/film.mp4
	ffmpeg -v error -y -i $(BUILD)/demo/film.mp4 -filter_complex \
	    'fps=20,scale=560:-1:flags=lanczos,split[a][b];[a]palettegen=128[p];[b][p]paletteuse=bayer:5' \
	    docs/images/film.gif

# Records how every template and example plays, after a change to the simulation, the bots or one of them.
golden: all
	@sh scripts/packages.sh test
	@cmake -S . -B $(BUILD) --log-level=WARNING -DKILN_TESTS=ON
	@cmake --build $(BUILD) --target portable_runner
	KILN_GOLDEN=1 node tests/portable/hashes.test.mjs
	KILN_GOLDEN=1 node tests/e2e/replay.test.mjs

# libkiln for 64-bit Windows, static and shared, in build/windows/kiln.
windows: all
	@sh scripts/packages.sh windows
	@cmake -S . -B $(BUILD)/windows -G Ninja --log-level=WARNING --toolchain cmake/Windows.cmake \
		-DKILN_BAKE="$(abspath $(BUILD))/apps/kiln-bake"
	@cmake --build $(BUILD)/windows
	@cmake --install $(BUILD)/windows --prefix $(BUILD)/windows/kiln >/dev/null

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

clean:
	rm -rf build

node_modules/.package-lock.json: package-lock.json
	@sh scripts/packages.sh node
	npm ci --no-audit --no-fund
