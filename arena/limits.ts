// The limits of a run, which its options, its progress file and the queue all enforce.
export const MAX_RUN_GAMES = 1e9;
export const MAX_CONCURRENCY = 1024;
export const MAX_DECISION_SECONDS = 3600;
/** The tally has entries for pairs and orders of actors, so it grows much faster than this. */
export const MAX_ACTORS = 100;
