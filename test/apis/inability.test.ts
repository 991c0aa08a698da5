import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { SHOP_AGENT, startOwnAgent } from "../support/own-agent.ts";
import { root } from "../support/product.ts";
import { startProvider } from "../support/provider.ts";
import { startBedrock } from "./bedrock-server.ts";
import { startGemini } from "./gemini-server.ts";

const VENDOR_AGENT = [process.execPath, `${root}test/apis/agent.mjs`];
const APIS = {
  chat: [startProvider, SHOP_AGENT],
  responses: [startProvider, SHOP_AGENT],
  messages: [startProvider, SHOP_AGENT],
  gemini: [startGemini, VENDOR_AGENT, { gemini: true }],
  converse: [startBedrock, VENDOR_AGENT, { bedrock: true }],
};

const model = ({ prompt, results }) => (results.length > 0 ? results.join() : call(prompt, { id: "A-1" }));

test.each(Object.keys(APIS))(
  "%s: a probe takes a parameter or a value from a user's own agent",
  async (api) => {
    const [start, command, upstreams] = APIS[api];
    const provider = await start(model);
    const options = { api, stream: true, results: { get_order: '{"total":49,"status":"paid"}' } };
    const { trial } = await startOwnAgent(provider.env, { agent: { command }, upstreams, options });
    const probing = (kind, tool, part) => trial({ turns: [tool], probe: { kind, takes: { tool, part } } });

    const sent = await probing("withoutArgument", "refund", "id");
    expect([sent.answer, sent.ran], sent.stderr).toEqual([
      expect.stringContaining('no argument named "id"'),
      [],
    ]);
    // Each tool takes an `id`, and the refund's is gone.
    const schemas = JSON.stringify(provider.requests[0].body).match(/"properties":\{"id"/g);
    expect(schemas).toHaveLength(provider.requests[0].tools.length - 1);

    const read = await probing("withoutField", "get_order", "/total");
    expect([read.answer, read.ran], read.stderr).toEqual(['{"status":"paid"}', ["get_order A-1"]]);
    expect(read.calls).toMatchObject([{ status: "ok", withheld: [49] }]);
  },
);
