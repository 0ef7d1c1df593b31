import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BUILT = `../../../../../target/debug/ranka${process.platform === "win32" ? ".exe" : ""}`;
export const BINARY = process.env.RANKA_BIN ?? fileURLToPath(new URL(BUILT, import.meta.url));

/** The real program, on a free port and with a data folder of its own. */
export class Server {
  private readonly dataDir = mkdtempSync(join(tmpdir(), "ranka-e2e-"));
  private child: ChildProcess | null = null;
  private port = 0;
  private readonly flags: readonly string[];

  constructor(flags: readonly string[] = []) {
    this.flags = flags;
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** The link that makes its visitor the host. */
  get hostLink(): string {
    return `${this.origin}/?key=${readFileSync(join(this.dataDir, "host.key"), "utf8").trim()}`;
  }

  /** A second start has the same port and folder as the first. */
  async start(): Promise<void> {
    const place = ["--port", `${this.port}`, "--data-dir", this.dataDir];
    const child = spawn(BINARY, ["serve", ...place, ...this.flags]);
    this.child = child;
    this.port = await new Promise((resolve, reject) => {
      let output = "";
      function read(chunk: Buffer) {
        output += chunk;
        const port = /http:\/\/[\w.]+:(\d+)\D/.exec(output)?.[1];
        if (port) resolve(Number(port));
      }
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", (error) => reject(new Error(`Run "cargo build" first. ${error.message}`)));
      child.on("exit", (code) => reject(new Error(`ranka exited with ${code}:\n${output}`)));
    });
  }

  /** With no warning, as a power cut would. */
  async kill(): Promise<void> {
    const { child } = this;
    this.child = null;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
