#!/usr/bin/env node
import { cli } from "./passgate.js";

await cli();
