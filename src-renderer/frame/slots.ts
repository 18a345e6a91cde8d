// The features that the frame lays out.
import type { ComponentType } from 'react';
import { EditDialogs } from '../edit/edit-dialogs.tsx';
import { CodePane } from '../editor/code-pane.tsx';
import { Settings } from '../inspector/settings.tsx';
import { Palette } from '../palette/palette.tsx';
import { Canvas } from '../canvas/canvas.tsx';
import { Outline } from '../outline/outline.tsx';
import { Search } from '../search/search.tsx';

interface Slots {
  readonly Canvas?: ComponentType;
  readonly Outline?: ComponentType;
  readonly Search?: ComponentType;
  readonly Palette?: ComponentType;
  readonly Settings?: ComponentType<{ readonly id: string }>;
  readonly CodePane?: ComponentType<{ readonly file: string }>;
  /** Dialogs that their own stores open. */
  readonly overlays: readonly ComponentType[];
}

export const slots: Slots = {
  Canvas,
  Outline,
  Search,
  Palette,
  Settings,
  CodePane,
  overlays: [EditDialogs],
};
