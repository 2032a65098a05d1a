import { createHash, timingSafeEqual } from 'node:crypto';
import type { Server } from 'boardgame.io';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** An empty seat and a bot's have no credentials, so nothing opens them. */
export function opensSeat(credentials: unknown, seat: Server.PlayerMetadata | undefined): boolean {
  if (typeof credentials !== 'string' || seat?.credentials === undefined) return false;
  return timingSafeEqual(digest(credentials), digest(seat.credentials));
}
