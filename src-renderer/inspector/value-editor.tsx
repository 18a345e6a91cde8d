// Chooses the control for a value. Lists, maps and objects hold an editor for each of their items.
import { Plus, SquareFunction, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { FieldType } from '../../shared/api/assist.ts';
import type { Expression, ExpressionOf } from '../../shared/hcl/tree.ts';
import { BoolControl, leaveOnEnter, NumberControl, TextControl, type ControlProps } from './controls.tsx';
import { ExpressionControl } from './expression-control.tsx';
import { IconButton } from './icon-button.tsx';
import {
  emptyValue,
  keySource,
  keyText,
  parse,
  plainControl,
  withItem,
  withoutItem,
  withReplaced,
} from './value-source.ts';

type EditorProps = ControlProps & { readonly type: FieldType };

/** A value stays an expression once it is edited as one, even when it comes to look like plain text. */
export function useExpressionMode({ type, source }: Pick<EditorProps, 'type' | 'source'>): {
  control?: FieldType;
  toggle: ReactNode;
  keep: () => void;
} {
  const [forced, setForced] = useState(false);
  const plain = plainControl(type, source);
  const toggle = plain && (
    <IconButton
      icon={SquareFunction}
      label="Write as an expression"
      pressed={forced}
      onClick={() => setForced(!forced)}
    />
  );
  return { control: forced ? undefined : plain, toggle, keep: () => setForced(true) };
}

function Item({
  lead,
  onRemove,
  ...props
}: EditorProps & { readonly lead?: ReactNode; readonly onRemove?: () => void }): ReactNode {
  const mode = useExpressionMode(props);
  return (
    <div
      className="form-item"
      data-nested={mode.control && 'element' in mode.control ? true : mode.control?.kind === 'object'}
    >
      {lead}
      <div className="form-item-value">
        <ValueEditor {...props} mode={mode} isItem />
      </div>
      {mode.toggle}
      {onRemove && <IconButton icon={X} label="Remove item" onClick={onRemove} />}
    </div>
  );
}

function AddItem({ onClick, children }: { readonly onClick: () => void; readonly children: string }): ReactNode {
  return (
    <button type="button" className="link form-add-item" onClick={onClick}>
      <Plus size={13} aria-hidden /> {children}
    </button>
  );
}

function itemProps(
  source: string,
  { range }: Expression,
  type: FieldType,
  onChange: ControlProps['onChange'],
): Omit<EditorProps, 'label'> {
  return {
    type,
    source: source.slice(range.start, range.end),
    onChange: (code, how) =>
      onChange(
        withReplaced(source, range, code ?? (type.kind === 'string' || type.kind === 'any' ? '""' : 'null')),
        how,
      ),
  };
}

function ListControl({
  label,
  source: written,
  element,
  onChange,
}: ControlProps & { readonly element: FieldType }): ReactNode {
  const source = written === undefined || written === 'null' ? '[]' : written;
  const list = parse(source) as ExpressionOf<'tuple'>;
  return (
    <div className="form-items" role="group" aria-label={label}>
      {list.elements.map((value, index) => (
        <Item
          key={`${list.elements.length} ${index}`}
          label={`${label} item ${index + 1}`}
          {...itemProps(source, value, element, onChange)}
          onRemove={() => onChange(withoutItem(source, list, index), 'done')}
        />
      ))}
      <AddItem onClick={() => onChange(withItem(source, list, emptyValue(element)), 'done')}>Add item</AddItem>
    </div>
  );
}

function objectOf(written: string | undefined): { source: string; object: ExpressionOf<'object'>; keys: string[] } {
  const source = written === undefined || written === 'null' ? '{}' : written;
  const object = parse(source) as ExpressionOf<'object'>;
  return { source, object, keys: object.items.map(({ key }) => keyText(key) ?? '') };
}

function MapControl({
  label,
  source: written,
  element,
  onChange,
}: ControlProps & { readonly element: FieldType }): ReactNode {
  const { source, object, keys } = objectOf(written);
  let newKey = 'key';
  for (let number = 2; keys.includes(newKey); number++) newKey = `key_${number}`;
  return (
    <div className="form-items" role="group" aria-label={label}>
      {object.items.map(({ key, value }, index) => (
        <Item
          key={`${keys.length} ${index}`}
          label={`${label} value ${index + 1}`}
          {...itemProps(source, value, element, onChange)}
          onRemove={() => onChange(withoutItem(source, object, index), 'done')}
          lead={
            <input
              className="input form-key"
              aria-label={`${label} key ${index + 1}`}
              aria-invalid={keys.indexOf(keys[index] ?? '') !== index}
              spellCheck={false}
              value={keys[index]}
              onKeyDown={leaveOnEnter}
              onChange={({ target }) => onChange(withReplaced(source, key.range, keySource(target.value)), 'typing')}
            />
          }
        />
      ))}
      <AddItem onClick={() => onChange(withItem(source, object, `${newKey} = ${emptyValue(element)}`), 'done')}>
        Add entry
      </AddItem>
    </div>
  );
}

function ObjectControl({
  label,
  source: written,
  attributes,
  onChange,
}: ControlProps & Extract<FieldType, { kind: 'object' }>): ReactNode {
  const { source, object, keys } = objectOf(written);
  const types = new Map([...keys.map((key): [string, FieldType] => [key, { kind: 'any' }]), ...attributes]);

  function change(name: string, code: string | undefined): string {
    const index = keys.indexOf(name);
    const item = object.items[index];
    if (!item) return code === undefined ? source : withItem(source, object, `${keySource(name)} = ${code}`);
    return code === undefined ? withoutItem(source, object, index) : withReplaced(source, item.value.range, code);
  }

  return (
    <div className="form-items" role="group" aria-label={label}>
      {[...types.keys()].toSorted().map((name) => {
        const range = object.items[keys.indexOf(name)]?.value.range;
        return (
          <Item
            key={name}
            label={`${label}.${name}`}
            lead={
              <span className="form-key clipped" title={name}>
                {name}
              </span>
            }
            type={types.get(name) ?? { kind: 'any' }}
            source={range && source.slice(range.start, range.end)}
            onChange={(code, how) => onChange(change(name, code), how)}
          />
        );
      })}
    </div>
  );
}

interface ValueEditorProps extends ControlProps {
  readonly mode: ReturnType<typeof useExpressionMode>;
  readonly isItem?: boolean;
}

export function ValueEditor({
  mode: { control, keep },
  isItem = false,
  label,
  source,
  onChange,
}: ValueEditorProps): ReactNode {
  const props = { label, source, onChange };
  switch (control?.kind) {
    case 'string':
      return <TextControl {...props} />;
    case 'number':
      return <NumberControl {...props} />;
    case 'bool':
      return <BoolControl {...props} />;
    case 'list':
      return <ListControl {...props} element={control.element} />;
    case 'map':
      return <MapControl {...props} element={control.element} />;
    case 'object':
      return <ObjectControl {...props} {...control} />;
    default:
      return (
        <ExpressionControl
          {...props}
          isItem={isItem}
          onChange={(code, how) => {
            keep();
            onChange(code, how);
          }}
        />
      );
  }
}
