import { buffer, json } from "node:stream/consumers";
import { unzipSync } from "fflate";

const TWIRP = "/twirp/github.actions.results.api.v1.ArtifactService/";

/** The token that the runner gives a job of this run. */
export function runtimeToken(run) {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  return `${part({ alg: "none" })}.${part({ scp: `Actions.Results:${run}:job` })}.signature`;
}

/** A stand-in for the artifact service and its blob store, with GitHub's rules on names. */
export function artifactService() {
  const service = {
    stored: [],
    full: false,
    /** Adds one as if a job had uploaded it. */
    add(fields) {
      const createdAt = new Date().toISOString();
      const artifact = {
        id: 500 + service.stored.length,
        finalized: true,
        expired: false,
        createdAt,
        ...fields,
      };
      service.stored.push(artifact);
      return artifact;
    },
    named: (pattern) =>
      service.stored.filter((artifact) => artifact.finalized && pattern.test(artifact.name)),
    filesOf: (artifact) =>
      Object.fromEntries(
        Object.entries(unzipSync(artifact.content)).map(([name, bytes]) => [
          name,
          Buffer.from(bytes).toString(),
        ]),
      ),
    /** Resolves to [status, body], or to nothing for a request that is not its own. */
    async handle(request, response, url) {
      if (url.pathname.startsWith("/blobs/account/container/")) return blob(request, response, url);
      if (!url.pathname.startsWith(TWIRP)) return undefined;
      const body = await json(request);
      const run = Number(body.workflow_run_backend_id);
      if (request.headers.authorization !== `Bearer ${runtimeToken(run)}`) return [401, { msg: "bad token" }];
      return methods[url.pathname.slice(TWIRP.length)](body, run, url.origin);
    },
  };
  const find = (run, name) =>
    service.stored.find((artifact) => artifact.run === run && artifact.name === name);
  const blobUrl = (origin, { id }) => `${origin}/blobs/account/container/${id}`;

  const methods = {
    CreateArtifact({ name, mime_type: type }, run, origin) {
      if (service.full) return [403, { msg: "insufficient usage to create artifact" }];
      if (/[":<>|*?\\/\r\n]/.test(name)) return [400, { msg: "invalid name" }];
      if (find(run, name))
        return [409, { msg: "an artifact with this name already exists on the workflow run" }];
      const artifact = service.add({ run, name, type, finalized: false, blocks: new Map() });
      return [200, { ok: true, signed_upload_url: blobUrl(origin, artifact) }];
    },
    FinalizeArtifact({ name }, run) {
      const artifact = find(run, name);
      artifact.finalized = true;
      return [200, { ok: true, artifact_id: String(artifact.id) }];
    },
    ListArtifacts({ id_filter: id }, run) {
      const listed = service.named(/./).filter((item) => item.run === run && (!id || item.id === Number(id)));
      const artifacts = listed.map((item) => ({
        workflow_run_backend_id: String(run),
        workflow_job_run_backend_id: "job",
        database_id: String(item.id),
        name: item.name,
        size: String(item.content.length),
      }));
      return [200, { artifacts }];
    },
    GetSignedArtifactURL: ({ name }, run, origin) => [200, { signed_url: blobUrl(origin, find(run, name)) }],
  };

  async function blob(request, response, url) {
    const artifact = service.stored.find(({ id }) => id === Number(url.pathname.split("/").at(-1)));
    if (request.method === "GET") {
      response.setHeader("content-type", artifact.type ?? "application/zip");
      return [200, Buffer.from(artifact.content)];
    }
    const body = await buffer(request);
    if (url.searchParams.get("comp") === "block") artifact.blocks.set(url.searchParams.get("blockid"), body);
    else {
      const order = [...body.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)];
      artifact.content = Buffer.concat(order.map(([, id]) => artifact.blocks.get(id)));
    }
    return [201, Buffer.alloc(0)];
  }
  return service;
}
