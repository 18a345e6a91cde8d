import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly pressed?: boolean;
}

export function IconButton({ icon: Icon, label, pressed, ...rest }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="form-icon" title={label} aria-label={label} aria-pressed={pressed} {...rest}>
      <Icon size={14} aria-hidden />
    </button>
  );
}
