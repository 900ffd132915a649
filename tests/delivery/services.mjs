// PostgreSQL and an S3 server, on loopback, for one test file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { save, scratch } from "../e2e/kiln.mjs";
import { eventually, freePorts, start } from "./processes.mjs";

const versions = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql") : [];
const postgres = versions.map((version) => `/usr/lib/postgresql/${version}/bin`)
  .find((folder) => existsSync(join(folder, "initdb")));
const weed = resolve("build/tools/seaweedfs/bin/weed");

// Why the tests that need both must be skipped, or false.
export const lacking = !postgres ? "PostgreSQL is not installed"
  : !existsSync(weed) && "SeaweedFS is not installed, which needs micromamba";
assert.ok(!lacking || process.env.CI !== "true", lacking);

// PostgreSQL will not run as root.
function postgresUser() {
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : { uid: process.getuid(), gid: process.getgid() };
}

export async function startPostgres() {
  const user = postgresUser();
  const folder = join(scratch, "postgres");
  mkdirSync(folder);
  chownSync(folder, user.uid, user.gid);
  chmodSync(scratch, 0o711);
  const options = { ...user, cwd: folder };
  execFileSync(join(postgres, "initdb"), ["-D", "data", "-U", "kiln", "-A", "trust", "-N", "-E", "UTF8", "--locale=C"],
    options);
  const [port] = await freePorts(1);
  const url = (database) => `postgresql://kiln@127.0.0.1:${port}/${database}`;
  const sql = (text, database = "postgres") =>
    execFileSync(join(postgres, "psql"), [url(database), "-Atc", text], { encoding: "utf8", stdio: "pipe" });
  const service = { url, sql };
  service.start = async () => {
    service.process = start(join(postgres, "postgres"),
      ["-D", "data", "-p", `${port}`, "-k", folder, "-c", "listen_addresses=127.0.0.1"],
      { ...options, stopSignal: "SIGINT" });
    await eventually(() => service.process.log.includes("ready to accept connections"));
  };
  await service.start();
  return service;
}

// Gives a function that makes a bucket, and gives the environment that reaches it.
export async function startS3() {
  const credentials = [{ accessKey: "test-access", secretKey: "test-secret" }];
  save("s3/config.json", { identities: [{ name: "test", credentials, actions: ["Admin", "Read", "Write", "List"] }] });
  const services = ["master", "volume", "filer", "s3"];
  const ports = await freePorts(2 * services.length);
  start(weed, ["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
    "-master.volumeSizeLimitMB=64", "-volume.max=64", "-s3", "-s3.port.iceberg=0", "-s3.config=config.json",
    ...services.flatMap((name, index) =>
      [`-${name}.port=${ports[2 * index]}`, `-${name}.port.grpc=${ports[2 * index + 1]}`]),
  ], { cwd: join(scratch, "s3"), stopSignal: "SIGKILL" });

  const put = (path) => start("curl", ["-sf", "--noproxy", "*", "-X", "PUT", "-d", "",
    "--aws-sigv4", "aws:amz:us-east-1:s3", "-u", "test-access:test-secret",
    "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", path]).ended;
  return async (name) => {
    const bucket = `http://127.0.0.1:${ports[6]}/${name}`;
    await eventually(async () => (await put(bucket))[0] === 0, "the S3 server makes a bucket");
    return { KILN_BUCKET: bucket, AWS_ACCESS_KEY_ID: "test-access", AWS_SECRET_ACCESS_KEY: "test-secret" };
  };
}
