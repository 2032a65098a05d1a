import { config } from 'zod/v4/core';

// zod would otherwise try `eval` as each schema is made, which the pages' security policy reports.
config({ jitless: true });
