import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/button.tsx';
import { dismiss, useNotices } from './store.ts';

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices">
      {notices.map((notice, index) => (
        <div key={index} role="alert" className="notice" data-tone={notice.severity}>
          <div>
            <strong>{notice.summary}</strong>
            <p>{notice.detail}</p>
          </div>
          <Button variant="quiet" icon={X} aria-label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
