// For dialogs that a menu item or a bar opens, and that outlive it.
import type { ComponentType, ReactNode } from 'react';
import { create } from 'zustand';

export interface Closable {
  readonly onClose: () => void;
}

const useShown = create<{ readonly Shown?: ComponentType<Closable> }>(() => ({}));

export function showDialog(Shown: ComponentType<Closable>): void {
  useShown.setState({ Shown });
}

export function ShownDialog(): ReactNode {
  const { Shown } = useShown();
  return Shown && <Shown onClose={() => useShown.setState({ Shown: undefined })} />;
}
