import { create } from 'zustand';
import type { ChannelName, Reply, Request } from '../../shared/api/index.ts';
import { call, onEvent } from '../api/client.ts';
import { settle } from '../documents/store.ts';

/** A question that is answered with one line of text. */
export interface Question {
  readonly title: string;
  readonly description: string;
  readonly label: string;
  readonly initial: string;
  readonly confirm: string;
  readonly option?: { readonly label: string; readonly initial: boolean };
  /** A refusal is shown in the dialog, which stays open. */
  readonly submit: (text: string, option: boolean) => Promise<void>;
}

export type EditDialog =
  | { readonly kind: 'question'; readonly question: Question }
  | { readonly kind: 'connect'; readonly reader: string; readonly source: string }
  | { readonly kind: 'fitting'; readonly id: string; readonly onAdded: (id: string) => void }
  | { readonly kind: 'remove'; readonly ids: readonly string[] }
  | { readonly kind: 'provider' }
  | { readonly kind: 'module'; readonly module: string };

export const useEditDialog = create<{ readonly dialog?: EditDialog }>(() => ({}));

export function openDialog(dialog: EditDialog): void {
  useEditDialog.setState({ dialog });
}

export function closeDialog(): void {
  useEditDialog.setState({ dialog: undefined });
}

export function ask(question: Question): void {
  openDialog({ kind: 'question', question });
}

/** Nodes drawn in this window since the last apply, which no state can hold yet. */
export const freshNodes = new Set<string>();
onEvent('run', () => freshNodes.clear());

/** Makes a gesture, after the text that was typed before it has arrived. */
export async function gesture<Name extends ChannelName>(channel: Name, request: Request<Name>): Promise<Reply<Name>> {
  await settle();
  return call(channel, request);
}
