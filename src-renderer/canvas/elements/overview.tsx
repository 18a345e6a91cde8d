// The whole picture as one bitmap without small print: for the minimap, and for a large diagram seen from far away.
import { useEffect, useRef, useSyncExternalStore, type CSSProperties, type ReactNode } from 'react';
import { INK } from '../../../shared/diagram/export/drawing.ts';
import { colourOf } from '../../../shared/diagram/knowledge.ts';
import { routePath, type Box } from '../../../shared/diagram/layout/geometry.ts';
import { planOfNode, usePlans, type Plans } from '../state/plans.ts';
import type { Scene } from '../state/scene.ts';

interface OverviewProps {
  readonly scene: Scene;
  readonly bounds: Box;
  /** Pixels of the bitmap for each unit of the picture. */
  readonly scale: number;
  readonly style: CSSProperties;
  readonly detailed?: boolean;
}

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
/** A frame's title grows with the frame, so that large frames can be told apart from furthest away. */
const TITLE = { smallest: 36, shareOfSide: 1 / 14 };

function watchScheme(listener: () => void): () => void {
  darkScheme.addEventListener('change', listener);
  return () => darkScheme.removeEventListener('change', listener);
}

function paint(pen: CanvasRenderingContext2D, { view, picture }: Scene, plans: Plans, detailed: boolean): void {
  const tokens = getComputedStyle(pen.canvas);
  const theme = darkScheme.matches ? 'dark' : 'light';
  pen.lineWidth = 2;
  pen.strokeStyle = INK.edge;
  if (detailed) for (const route of picture.routes.values()) pen.stroke(new Path2D(routePath(route)));
  for (const node of view.nodes) {
    const box = picture.boxes.get(node.id);
    if (!box) continue;
    const { own, folded } = planOfNode(node, plans);
    const change = [own?.kind, folded?.kind].find((kind) => kind !== undefined && kind !== 'unchanged');
    const isFrame = node.shape === 'frame';
    const colour = colourOf(node.category, theme);
    // Once there is a plan, colour means change and nothing else.
    const quiet = plans.size > 0 && !isFrame ? tokens.getPropertyValue('--text-muted') : colour;
    pen.fillStyle = (change && tokens.getPropertyValue(`--${change}`)) || quiet;
    pen.globalAlpha = isFrame ? 0.1 : 0.5 + (change ? 0.4 : 0);
    pen.fillRect(box.x, box.y, box.width, box.height);
    pen.globalAlpha = 1;
  }
  pen.fillStyle = tokens.getPropertyValue('--text');
  pen.strokeStyle = tokens.getPropertyValue('--canvas');
  pen.lineJoin = 'round';
  pen.textAlign = 'center';
  for (const { id, title, parent } of view.nodes.filter(({ shape }) => detailed && shape === 'frame')) {
    const box = picture.boxes.get(id);
    if (!box) continue;
    const size = Math.max(
      TITLE.smallest,
      parent === undefined ? Math.sqrt(box.width * box.height) * TITLE.shareOfSide : 0,
    );
    const at = [box.x + box.width / 2, box.y + size, box.width] as const;
    pen.font = `600 ${size}px ${tokens.fontFamily}`;
    pen.lineWidth = size / 4;
    pen.strokeText(title, ...at);
    pen.fillText(title, ...at);
  }
}

export function Overview({ scene, bounds, scale, style, detailed = false }: OverviewProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const plans = usePlans();
  const isDark = useSyncExternalStore(watchScheme, () => darkScheme.matches);
  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen) return;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale);
    paint(pen, scene, plans, detailed);
  }, [scene, bounds, scale, plans, detailed, isDark]);
  const [width, height] = [Math.ceil(bounds.width * scale), Math.ceil(bounds.height * scale)];
  return <canvas ref={canvas} width={width} height={height} style={style} aria-hidden />;
}
