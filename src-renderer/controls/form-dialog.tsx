import { useId, useState, type ReactNode } from 'react';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { Button } from './button.tsx';
import { DiagnosticList } from './diagnostic-list.tsx';
import { Dialog } from './dialog.tsx';

interface FormDialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  readonly action: string;
  /** The dialog closes when this resolves, and shows why when it rejects. */
  readonly onSubmit: () => Promise<unknown>;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function FormDialog({ action, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const form = useId();
  const [busy, setBusy] = useState(false);
  const [problems, setProblems] = useState<readonly Diagnostic[]>([]);

  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    setBusy(true);
    setProblems([]);
    onSubmit().then(dialog.onClose, (thrown: unknown) => {
      setBusy(false);
      setProblems(diagnosticsOf(thrown));
    });
  }

  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} disabled={busy}>
        {busy ? 'Working…' : action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <form id={form} className="stack" onSubmit={submit}>
        {children}
      </form>
      <DiagnosticList diagnostics={problems} />
    </Dialog>
  );
}
