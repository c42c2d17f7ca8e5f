// `planrail view`: one page on loopback, drawn afresh for each request. No path in a request names a file.

import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { call } from "../engine.js";
import { invalid } from "../errors.js";
import type { HtmlPage, HtmlRequest, WorkspaceOptions } from "../generated/types.js";
import type { Host } from "../host.js";
import type { Terminal } from "../node/terminal.js";

const LOOPBACK = "127.0.0.1";
const HEADERS = {
  "Cache-Control": "no-cache",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

/** Every user of a machine can reach its loopback, so the pages lie below a path that only this one is told. */
const SECRET_PATH = Buffer.from(`/${randomBytes(16).toString("hex")}`);

/** What the core's command line hands over. */
interface Order {
  workspace: WorkspaceOptions;
  request: HtmlRequest;
  /** Whether a request may ask for a run or the project. A server of a plan shows that alone. */
  shows_runs: boolean;
  port: number;
  json: boolean;
}

/** Another site can point a name of its own at loopback, but cannot make a browser send one of these. */
function isOwnName(host: string | undefined): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host ?? "");
}

/** None for an address that is no page. */
function pageAt(url: string, order: Order): HtmlRequest | undefined {
  const start = Buffer.alloc(SECRET_PATH.length);
  start.write(url);
  if (!timingSafeEqual(start, SECRET_PATH)) return undefined;
  const address = url.slice(SECRET_PATH.length);
  if (address === "/") return order.request;
  if (!address.startsWith("/?") || !order.shows_runs) return undefined;
  const query = new URLSearchParams(address.slice(2));
  const [kind, target] = [query.get("kind") ?? "run", query.get("run")];
  if (kind === "project") return { kind };
  return kind === "run" || kind === "specification" ? { kind, target } : undefined;
}

function answer(request: IncomingMessage, response: ServerResponse, order: Order, host: Host): void {
  const refuse = (status: number, reason: string, headers = {}) => {
    response.writeHead(status, { ...HEADERS, ...headers, "Content-Type": "text/plain; charset=utf-8" });
    response.end(`${reason}\n`);
  };
  const asked = pageAt(request.url ?? "", order);
  if (!isOwnName(request.headers.host)) refuse(403, "planrail view answers only to 127.0.0.1 and localhost");
  else if (request.method !== "GET" && request.method !== "HEAD") refuse(405, "read-only", { Allow: "GET, HEAD" });
  else if (!asked) refuse(404, "there is no such page; open the address that planrail view printed");
  else {
    try {
      const { html } = call<HtmlPage>(host, "served_html", asked, order.workspace);
      const ETag = `"${createHash("sha256").update(html).digest("base64url")}"`;
      const isKnown = request.headers["if-none-match"] === ETag;
      response.writeHead(isKnown ? 304 : 200, { ...HEADERS, ETag, "Content-Type": "text/html; charset=utf-8" });
      response.end(isKnown ? undefined : html);
    } catch (error) {
      refuse(500, String(error));
    }
  }
}

/** Resolves once the server listens. It then runs until the process is ended. */
export async function serve(orderText: string, host: Host, terminal: Terminal): Promise<void> {
  const order: Order = JSON.parse(orderText);
  const server = createServer((request, response) => answer(request, response, order, host));
  try {
    await new Promise<void>((resolve, reject) => server.once("error", reject).listen(order.port, LOOPBACK, resolve));
  } catch (cause) {
    const message = `cannot listen on port ${order.port}: ${(cause as Error).message}`;
    throw invalid("cannot-listen", message, "leave out `--port`, and a free one is taken", cause);
  }
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${SECRET_PATH}/`;
  terminal.writeOut(`${order.json ? JSON.stringify({ url }) : url}\n`);
  terminal.writeErr("Open that address in a browser. Ctrl-C stops the server.\n");
}
