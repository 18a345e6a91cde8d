import { Handle, Position, type NodeProps } from '@xyflow/react';
import { CircleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { CARD_TEXT_WIDTH } from '../../../shared/diagram/layout/geometry.ts';
import { fitName, textWidth } from '../../../shared/diagram/text-width.ts';
import { headingNote } from '../../../shared/diagram/view/captions.ts';
import type { ViewNode } from '../../../shared/diagram/view/view.ts';
import { PlanBadge } from '../../plan/plan-badge.tsx';
import { categoryColour, Glyph, TypeIcon } from '../type-icon.tsx';
import { NodeButtons } from './node-buttons.tsx';
import type { FlowNode, NodeData } from './projection.ts';
import './elements.css';

const TITLE_SIZE = 13;

function stateAttributes({ node, own, emphasis, receiving }: NodeData): Record<`data-${string}`, unknown> {
  const { block } = node;
  return {
    'data-node': node.id,
    'data-change': own?.kind,
    'data-emphasis': emphasis,
    'data-broken': block.problem !== undefined || own?.status === 'failed' || undefined,
    'data-dashed': block.ghost ?? block.missing,
    'data-stack': node.stack !== undefined || undefined,
    'data-receiving': receiving || undefined,
  };
}

function Title({ node }: { readonly node: ViewNode }): ReactNode {
  const room =
    node.shape === 'card' ? CARD_TEXT_WIDTH - textWidth(` ${node.stack ?? ''}`, TITLE_SIZE, 'bold') : Infinity;
  return (
    <strong className="node-title">
      <span className="clipped">{fitName(node.title, room, TITLE_SIZE)}</span>
      {node.stack !== undefined && <span className="muted">{node.stack}</span>}
    </strong>
  );
}

function Trimmings({ data }: { readonly data: NodeData }): ReactNode {
  const { node, own, readOnly } = data;
  const connectable = !readOnly && !node.instance && !node.block.ghost;
  return (
    <>
      <div className="node-marks">
        {node.tag !== undefined && <span className="node-chip clipped">{node.tag}</span>}
        <span className="spacer" />
        {node.block.problem !== undefined && own?.status !== 'failed' && (
          <span className="node-chip" data-tone="error" title={node.block.problem}>
            <CircleAlert size={11} /> error
          </span>
        )}
        <PlanBadge plan={own} />
      </div>
      <NodeButtons data={data} />
      <Handle type="target" position={Position.Left} data-handle="target" isConnectable={connectable} />
      <Handle type="source" position={Position.Right} data-handle="source" isConnectable={connectable} />
    </>
  );
}

function hintOf({ node, own }: NodeData): string {
  return [node.id, node.facts, own?.instances[0]?.note].filter(Boolean).join('\n');
}

function Card({ data }: NodeProps<FlowNode>): ReactNode {
  const { node } = data;
  if (data.offstage) return null;
  return (
    <div className="node node-card" {...stateAttributes(data)}>
      <div className="card-face" title={hintOf(data)}>
        <TypeIcon look={node} size={36} />
        <div className="card-text">
          <Title node={node} />
          <span className="clipped muted">{node.subtitle}</span>
          {node.facts !== '' && <span className="clipped">{node.facts}</span>}
        </div>
      </div>
      <Trimmings data={data} />
    </div>
  );
}

function Frame({ data }: NodeProps<FlowNode>): ReactNode {
  const { node } = data;
  if (data.offstage) return null;
  return (
    <div className="node node-frame" style={{ color: categoryColour(node.category) }} {...stateAttributes(data)}>
      <div className="frame-heading" title={hintOf(data)}>
        <Glyph icon={node.icon} size={16} />
        <Title node={node} />
        <span className="clipped muted">{headingNote(node)}</span>
      </div>
      <Trimmings data={data} />
    </div>
  );
}

/** React Flow also passes the position, which changes on every frame of a drag. */
function hasSameData(before: NodeProps<FlowNode>, after: NodeProps<FlowNode>): boolean {
  return before.data === after.data;
}

export const NODE_TYPES = { card: memo(Card, hasSameData), frame: memo(Frame, hasSameData) };
