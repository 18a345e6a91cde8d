// The whole picture as one bitmap without small print: for the minimap, and for a large diagram seen from far away.
import { useEffect, useRef, useSyncExternalStore, type CSSProperties, type ReactNode } from 'react';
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
const FRAME_TITLE_SIZE = 36;

function watchScheme(listener: () => void): () => void {
  darkScheme.addEventListener('change', listener);
  return () => darkScheme.removeEventListener('change', listener);
}

function paint(pen: CanvasRenderingContext2D, { view, picture }: Scene, plans: Plans, detailed: boolean): void {
  const tokens = getComputedStyle(pen.canvas);
  const theme = darkScheme.matches ? 'dark' : 'light';
  pen.font = `600 ${FRAME_TITLE_SIZE}px ${tokens.fontFamily}`;
  pen.lineWidth = 2;
  pen.strokeStyle = tokens.getPropertyValue('--edge');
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
    if (isFrame && detailed) pen.fillText(node.title, box.x + 20, box.y + FRAME_TITLE_SIZE + 6, box.width - 40);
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
