// Delete, copy, paste and duplicate, while the canvas has the focus.
import type { DOMAttributes } from 'react';
import { copy, disconnect, duplicate, paste, remove } from '../edit/actions.ts';
import type { Scene } from './state/scene.ts';
import { pick, useCanvasSelection } from './state/selection.ts';

/** Not ghosts, and not one instance of a stack: an edit would take the whole block. */
function selectedBlocks({ diagram }: Scene): string[] {
  const { blocks, instance } = useCanvasSelection.getState();
  const written = diagram.nodes.filter(({ address, ghost }) => !ghost && blocks.includes(address));
  return instance === undefined ? written.map(({ address }) => address) : [];
}

function deleteSelectedEdge({ view }: Scene): void {
  const { edge } = useCanvasSelection.getState();
  const read = [...view.edges, ...view.minorEdges].find(({ id }) => id === edge)?.reads[0];
  if (read) void disconnect(read.from, read.to);
}

export function keyboardGestures(scene: Scene): Pick<DOMAttributes<HTMLDivElement>, 'onKeyDown' | 'onPaste'> {
  const { readOnly, choices } = scene;
  return {
    onKeyDown(event) {
      if (event.key === 'Escape') pick([], 'canvas');
      if (readOnly) return;
      const blocks = selectedBlocks(scene);
      if (event.key === 'Delete' || event.key === 'Backspace') {
        if (blocks.length > 0) remove(blocks);
        else deleteSelectedEdge(scene);
      }
      if (blocks.length === 0 || !(event.ctrlKey || event.metaKey) || !['c', 'd'].includes(event.key)) return;
      event.preventDefault();
      void (event.key === 'c' ? copy(blocks) : duplicate(blocks, choices.scope));
    },
    onPaste({ clipboardData }) {
      const code = clipboardData.getData('text/plain');
      if (!readOnly && code.trim() !== '') void paste(code, choices.scope);
    },
  };
}
