#!/usr/bin/env node
import { serve } from "./serve";

console.log(`looplab is at ${await serve(undefined)}`);
