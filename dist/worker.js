import { worker } from "./passgate.js";

await worker();
