import { useId, useState, type ReactNode } from 'react';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { closeDialog } from './store.ts';

export function Refusals({ diagnostics }: { readonly diagnostics: readonly Diagnostic[] | undefined }): ReactNode {
  return diagnostics?.map(({ summary, detail }) => (
    <p key={summary + detail} className="banner" data-tone="error" role="alert">
      <strong>{summary}.</strong> {detail}
    </p>
  ));
}

interface FormDialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  readonly confirm: string;
  readonly danger?: boolean;
  readonly disabled?: boolean;
  /** Further buttons, on the left. */
  readonly aside?: ReactNode;
  readonly onSubmit: () => Promise<void>;
  readonly children: ReactNode;
}

/** Closes when its edit is made. A refusal is shown inside it, so that the answer can be corrected. */
export function FormDialog({
  title,
  description,
  confirm,
  danger,
  disabled,
  aside,
  onSubmit,
  children,
}: FormDialogProps): ReactNode {
  const formId = useId();
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<readonly Diagnostic[]>();

  async function submit(): Promise<void> {
    setBusy(true);
    try {
      await onSubmit();
      closeDialog();
    } catch (thrown) {
      setRefused(diagnosticsOf(thrown));
      setBusy(false);
    }
  }

  const footer = (
    <>
      {aside}
      <span className="spacer" />
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" form={formId} variant={danger ? 'danger' : 'primary'} disabled={busy || disabled}>
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} onClose={closeDialog} footer={footer}>
      <form
        id={formId}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {children}
        <Refusals diagnostics={refused} />
      </form>
    </Dialog>
  );
}

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly onChange: (value: string) => void;
}

export function TextField({ label, onChange, ...rest }: TextFieldProps): ReactNode {
  return (
    <label className="field">
      {label}
      <input className="input" spellCheck={false} onChange={(event) => onChange(event.target.value)} {...rest} />
    </label>
  );
}
