import { AlignStartHorizontal, AlignStartVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { boundsOf } from '../../../shared/diagram/layout/geometry.ts';
import { Button } from '../../controls/button.tsx';
import { useSelectedNodes } from '../elements/use-elements.ts';
import { place } from '../state/arrangement.ts';
import type { Scene } from '../state/scene.ts';

export function AlignButtons({ scene }: { readonly scene: Scene }): ReactNode {
  const selected = useSelectedNodes(scene);
  if (selected.length < 2) return null;

  function align(axis: 'x' | 'y'): void {
    const boxes = [...scene.picture.boxes].filter(([id]) => selected.includes(id));
    const edge = boundsOf(boxes.map(([, box]) => box))[axis];
    for (const [id, { x, y }] of boxes) place(id, { at: { x, y, [axis]: edge }, label: 'Align' });
  }

  return (
    <div className="button-group">
      <Button
        icon={AlignStartVertical}
        data-icon-only
        aria-label="Align left"
        title="Align left"
        onClick={() => align('x')}
      />
      <Button
        icon={AlignStartHorizontal}
        data-icon-only
        aria-label="Align top"
        title="Align top"
        onClick={() => align('y')}
      />
    </div>
  );
}
