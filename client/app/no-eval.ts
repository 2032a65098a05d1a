import { config } from 'zod/v4/core';

// Without this, zod probes for `eval`, which violates the pages' Content Security Policy.
config({ jitless: true });
