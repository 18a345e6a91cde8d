import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useReply } from '../api/use-reply.ts';
import { Awaiting } from '../controls/awaiting.tsx';
import { Button } from '../controls/button.tsx';
import { DiagnosticList } from '../controls/diagnostic-list.tsx';
import { Empty } from '../controls/empty.tsx';
import { DiffView } from '../diff/diff-view.tsx';
import { usePlan } from '../plan/store.ts';
import { useProject } from '../project/store.ts';
import { useSelection } from '../selection/store.ts';

function StoredObject({ objectKey, version }: { readonly objectKey: string; readonly version: unknown }): ReactNode {
  const [reveal, setReveal] = useState(false);
  const { reply, refused = [] } = useReply('readStored', { key: objectKey, reveal }, version);
  return (
    <>
      <DiagnosticList diagnostics={refused} />
      {(reveal || reply?.hasSecrets) && (
        <Button icon={reveal ? EyeOff : Eye} onClick={() => setReveal(!reveal)}>
          {reveal ? 'Hide secrets' : 'Reveal secrets'}
        </Button>
      )}
      {reply && <DiffView entries={reply.entries} fold={false} />}
    </>
  );
}

export function StateTab({ id }: { readonly id: string }): ReactNode {
  const version = usePlan((state) => state.view);
  const instance = useSelection((state) => state.instance);
  const workspace = useProject((state) => state.view?.workspace);
  const [picked, setPicked] = useState<string>();
  const { reply: keys, refused } = useReply('listStored', { id }, version);
  if (refused) return <Empty title={refused[0]?.summary ?? ''}>{refused[0]?.detail}</Empty>;
  if (!keys)
    return (
      <div className="padded">
        <Awaiting>Reading the state…</Awaiting>
      </div>
    );
  const shown = [picked, instance].find((key) => key !== undefined && keys.includes(key)) ?? keys[0];
  if (shown === undefined)
    return <Empty title="Not in the state">A resource shows its attributes here once it is applied.</Empty>;
  return (
    <div className="padded stack">
      {keys.length > 1 && (
        <select
          className="input mono"
          aria-label="Instance"
          value={shown}
          onChange={(event) => setPicked(event.target.value)}
        >
          {keys.map((key) => (
            <option key={key}>{key}</option>
          ))}
        </select>
      )}
      {/* A reveal holds for one object of one workspace. */}
      <StoredObject key={`${workspace} ${shown}`} objectKey={shown} version={version} />
    </div>
  );
}
