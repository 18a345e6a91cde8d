// The one dialog that is open. It outlives the menu item, bar or gesture that opened it.
import type { ComponentType, ReactNode } from 'react';
import { create } from 'zustand';

export interface Closable {
  readonly onClose: () => void;
}

const useShown = create<{ readonly dialog?: ReactNode }>(() => ({}));
let shownSoFar = 0;

export function showDialog(Shown: ComponentType<Closable>): void;
export function showDialog<Props extends Closable>(Shown: ComponentType<Props>, props: Omit<Props, 'onClose'>): void;
export function showDialog(Shown: ComponentType<Closable>, props?: object): void {
  const number = ++shownSoFar;
  // The work of a cancelled dialog may end while a later one is open.
  function close(): void {
    if (number === shownSoFar) useShown.setState({ dialog: undefined });
  }
  useShown.setState({ dialog: <Shown key={number} {...props} onClose={close} /> });
}

export function ShownDialog(): ReactNode {
  return useShown(({ dialog }) => dialog);
}
