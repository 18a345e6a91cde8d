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

let outermostOpener: Element | null = null;

/** Where the focus can go back to, best first. A menu is gone by then, and so may be the dialog that led here. */
function openersNow(): (Element | null)[] {
  const focused = document.activeElement;
  const menuButton = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  if (!focused?.closest('.dialog')) outermostOpener = menuButton ? document.getElementById(menuButton) : focused;
  return [focused, outermostOpener];
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, description, onClose, footer, wide, children }: DialogProps): ReactNode {
  const [openers] = useState(openersNow);
  function giveFocusBack(): void {
    const opener = openers.find((element) => element?.isConnected);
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
