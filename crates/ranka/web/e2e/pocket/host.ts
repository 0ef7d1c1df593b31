/** The plainest of web hosts: files under one path, with no compression and no special headers. */
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SITE =
  process.env.RANKA_SITE ?? fileURLToPath(new URL("../../../../../target/site", import.meta.url));
const UNDER = "/club/go/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Host {
  readonly files = new Map<string, Buffer>();
  bytesSent = 0;
  isReachable = true;

  private readonly server = createServer((request, reply) => {
    if (!this.isReachable) return request.socket.destroy();
    const path =
      request.url?.startsWith(UNDER) && (request.url.slice(UNDER.length) || "index.html");
    const file = path && this.files.get(path);
    if (!file) return reply.writeHead(404).end();
    this.bytesSent += file.length;
    reply.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    reply.end(file);
  });

  get address(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${UNDER}`;
  }

  async start(): Promise<void> {
    if (!existsSync(SITE)) throw new Error('Run "scripts/site" first.');
    for (const path of readdirSync(SITE, { recursive: true, encoding: "utf8" })) {
      const file = join(SITE, path);
      if (statSync(file).isFile()) this.files.set(path.replaceAll(sep, "/"), readFileSync(file));
    }
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
