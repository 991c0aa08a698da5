import { action } from "./passgate.js";

await action();
