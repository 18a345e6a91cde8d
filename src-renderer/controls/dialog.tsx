import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { focusableWhenScrolling } from './scrolling.ts';

interface DialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  readonly onClose: () => void;
  readonly footer?: ReactNode;
  readonly wide?: boolean;
  readonly children?: ReactNode;
}

/** A menu is gone by the time that its dialog closes, so its button stands in. */
function focusedPlace(): Element | null {
  const menuButton = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : document.activeElement;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, description, onClose, footer, wide, children }: DialogProps): ReactNode {
  const [opener] = useState(focusedPlace);
  function giveFocusBack(): void {
    if (opener instanceof HTMLElement && document.activeElement === document.body)
      opener.focus({ preventScroll: true });
  }

  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="dialog-overlay" />
        <Primitive.Content
          className="dialog"
          data-wide={wide}
          onCloseAutoFocus={giveFocusBack}
          onInteractOutside={(event) => event.preventDefault()}
          {...(description === undefined && { 'aria-describedby': undefined })}
        >
          <header>
            <Primitive.Title>{title}</Primitive.Title>
            {description !== undefined && <Primitive.Description>{description}</Primitive.Description>}
          </header>
          <div className="dialog-body" ref={focusableWhenScrolling}>
            {children}
          </div>
          {footer && <footer>{footer}</footer>}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
