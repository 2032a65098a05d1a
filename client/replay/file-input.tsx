import type { ReactNode } from 'react';

/** A hidden input for several files. Put it inside the label that stands for it. */
export function FileInput({ onFiles }: { readonly onFiles: (files: File[]) => void }): ReactNode {
  return (
    <input
      type="file"
      multiple
      className="visually-hidden"
      onChange={({ target }) => {
        onFiles([...target.files!]);
        // Otherwise the same file could not be selected again after it is corrected.
        target.value = '';
      }}
    />
  );
}
