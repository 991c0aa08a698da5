import { serveWorker } from "./engine/process/worker-host.ts";

serveWorker();
