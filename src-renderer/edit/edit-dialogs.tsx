import { useEffect, useState, type ReactNode } from 'react';
import { ModuleDialog, ProviderDialog } from './add-dialogs.tsx';
import { ConnectDialog } from './connect-dialog.tsx';
import './edit.css';
import { FittingDialog } from './fitting-dialog.tsx';
import { FormDialog, TextField } from './form-dialog.tsx';
import { RemoveDialog } from './remove-dialog.tsx';
import { listenForEditKeys } from './shortcuts.ts';
import { useEditDialog, type Question } from './store.ts';

function QuestionDialog({ question }: { readonly question: Question }): ReactNode {
  const { title, description, label, confirm, option, submit } = question;
  const [text, setText] = useState(question.initial);
  const [checked, setChecked] = useState(option?.initial ?? false);
  return (
    <FormDialog
      title={title}
      description={description}
      confirm={confirm}
      disabled={text.trim() === ''}
      onSubmit={() => submit(text.trim(), checked)}
    >
      <TextField label={label} value={text} onChange={setText} />
      {option && (
        <label className="option">
          <input type="checkbox" checked={checked} onChange={(event) => setChecked(event.target.checked)} />
          {option.label}
        </label>
      )}
    </FormDialog>
  );
}

export function EditDialogs(): ReactNode {
  const dialog = useEditDialog((state) => state.dialog);
  useEffect(listenForEditKeys, []);
  switch (dialog?.kind) {
    case undefined:
      return null;
    case 'question':
      return <QuestionDialog question={dialog.question} />;
    case 'connect':
      return <ConnectDialog key={dialog.reader} reader={dialog.reader} source={dialog.source} />;
    case 'fitting':
      return <FittingDialog id={dialog.id} onAdded={dialog.onAdded} />;
    case 'remove':
      return <RemoveDialog ids={dialog.ids} />;
    case 'provider':
      return <ProviderDialog />;
    case 'module':
      return <ModuleDialog module={dialog.module} />;
  }
}
