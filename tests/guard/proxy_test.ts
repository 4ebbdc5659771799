import assert from "node:assert/strict";
import { send } from "../../src/guard/sandbox/bridge.ts";
import { serveProxy } from "../../src/guard/sandbox/proxy.ts";
import { startServer } from "./support.ts";

/** Sends `request` through the proxy. Every name leads to loopback. */
async function ask(request, allowed) {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const client = await Deno.connect(listener.addr);
  const accepted = await listener.accept();
  const refused = [];
  const check = (address) => {
    if (allowed.includes(address)) return;
    refused.push(address);
    throw new Error("refused");
  };
  const served = serveProxy(accepted, { check, resolve: () => Promise.resolve(["127.0.0.1"]) })
    .catch(() => accepted.close());
  await send(client, request);
  const response = await new Response(client.readable).text();
  await served;
  return { response, refused };
}

Deno.test("the proxy forwards a request with its body, to the host that it checked", async () => {
  await using server = startServer();
  const { response } = await ask(
    `POST ${server.url}/a?b HTTP/1.1\r\nHost: other.example\r\nProxy-Authorization: x\r\n` +
      "Content-Length: 4\r\n\r\nbody",
    [server.address],
  );
  assert.match(response, /^HTTP\/1.1 200.*hello$/s);
  const [{ pathname, headers, body }] = server.requests;
  assert.deepEqual([pathname, body, headers.get("host")], ["/a", "body", server.address]);
  assert.equal(headers.get("proxy-authorization"), null);
});

Deno.test("the proxy opens a tunnel to an allowed host", async () => {
  await using server = startServer();
  const request = `CONNECT ${server.address} HTTP/1.1\r\n\r\nGET / HTTP/1.0\r\n\r\n`;
  const { response } = await ask(request, [server.address]);
  assert.match(response, /^HTTP\/1.1 200 Connection established.*hello$/s);
});

Deno.test("the proxy refuses an undeclared server, however it is spelt", async () => {
  await using declared = startServer();
  await using other = startServer();
  const requests = [
    `GET ${other.url}/ HTTP/1.1\r\nHost: ${declared.address}`,
    `GET http://${declared.address}@${other.address}/ HTTP/1.1`,
    `GET http://0x7f.1:${other.port}/ HTTP/1.1`,
    `CONNECT ${other.address} HTTP/1.1`,
    `TUNNEL ${other.address} HTTP/1.1`,
    `GET http://rebound.example:${other.port}/ HTTP/1.1`,
  ];
  for (const request of requests) {
    const allowed = [declared.address, `rebound.example:${other.port}`];
    const result = await ask(`${request}\r\n\r\n`, allowed);
    assert.deepEqual(result, { response: "", refused: [other.address] }, request);
  }
  assert.deepEqual([declared.requests, other.requests], [[], []]);
});

Deno.test("the proxy explains a request that is not one, and a server that is down", async () => {
  assert.match((await ask("GET / HTTP/1.1\r\n\r\n", [])).response, /^HTTP\/1.1 400/);
  const gone = startServer();
  await gone[Symbol.asyncDispose]();
  const { response } = await ask(`GET ${gone.url}/ HTTP/1.1\r\n\r\n`, [gone.address]);
  assert.match(response, /^HTTP\/1.1 502.*connection refused/s);
});
