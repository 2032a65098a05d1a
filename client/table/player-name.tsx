import type { ReactNode } from 'react';

/** For a flex row. A long name is cut short, but not the number that tells namesakes apart. */
export function PlayerName({ name }: { readonly name: string }): ReactNode {
  const [stem, number] = name.split(/(?= \d$)/);
  return (
    <>
      <bdi title={name}>{stem}</bdi>
      {number}
    </>
  );
}
