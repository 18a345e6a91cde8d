import type { ReactNode } from 'react';
import { Button } from '../controls/button.tsx';
import { resolveClash } from './store.ts';

export function ClashBar({ file }: { readonly file: string }): ReactNode {
  return (
    <div className="bar" data-tone="warning" role="alert">
      <span className="spacer">
        <strong>{file} changed on disk while you were typing.</strong> Your text below is not saved yet.
      </span>
      <Button onClick={() => void resolveClash(file, 'theirs')}>Use the file on disk</Button>
      <Button onClick={() => void resolveClash(file, 'mine')}>Save my text over it</Button>
    </div>
  );
}
