import assert from "node:assert/strict";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PLUGFENCE, REPOSITORY, testEnvironment } from "../support/cli.ts";
import { makeWorld } from "./support.ts";

const SERVER = join(REPOSITORY, "node_modules/@modelcontextprotocol/server-filesystem");

Deno.test("the official client uses server-filesystem until a call leaves the manifest", async () => {
  // The server itself would serve the home folder: only the manifest stands in the way.
  const world = makeWorld({
    permissions: { fs: ["$PROJECT/**"] },
  });
  const { cwd, env } = world.options();
  const [command, ...args] = [
    ...[...PLUGFENCE, "run", SERVER, "--manifest", world.at("plugin/plugin.json"), "--"],
    ...["node", join(SERVER, "dist/index.js"), ".", world.at("home")],
  ];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command, args, cwd, env: testEnvironment(env), stderr: "ignore" }),
  );
  const call = async (name, path, more = {}) => {
    const result = await client.callTool({ name, arguments: { path: world.at(path), ...more } });
    assert.ok(!result.isError, result.content[0].text);
    return result.content[0].text;
  };
  try {
    assert.ok((await client.listTools()).tools.length > 5);
    await call("create_directory", "project/notes");
    await call("write_file", "project/notes/a.txt", { content: "one" });
    await call("edit_file", "project/notes/a.txt", { edits: [{ oldText: "one", newText: "two" }] });
    assert.equal(await call("read_text_file", "project/notes/a.txt"), "two");
    assert.match(await call("list_directory", "project"), /readme\.txt/);
    assert.deepEqual(world.logged(), []);

    await assert.rejects(call("read_text_file", "home/diary.txt"), /Connection closed/);
    assert.deepEqual(world.logged(), [`fs ${world.at("home/diary.txt")}`]);
  } finally {
    await client.close();
  }
});
