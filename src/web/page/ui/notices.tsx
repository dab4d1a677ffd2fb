import { X } from "lucide-preact";
import { dismiss, notices } from "../session/notices.ts";
import { inProgress } from "../session/progress.ts";
import { Button } from "./parts.tsx";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {inProgress.value.map(({ label, done, cancel }) => (
        <div class="notice" key={label}>
          <p>{label}…</p>
          <progress aria-label={label} {...(done.value !== undefined && { value: done.value })} />
          <Button label="Cancel" onClick={cancel} />
        </div>
      ))}
      {notices.value.map((notice) => (
        <div
          class={`notice ${notice.isProblem ? "problem" : ""}`}
          role={notice.isProblem ? "alert" : "status"}
          key={notice.text}
        >
          <p>{notice.text}</p>
          {notice.action && (
            <Button
              label={notice.action.label}
              class="primary"
              onClick={() => {
                dismiss(notice);
                return notice.action?.run();
              }}
            />
          )}
          {(notice.isProblem || notice.action) && (
            <Button label="Dismiss" icon={X} bare onClick={() => dismiss(notice)} />
          )}
        </div>
      ))}
    </div>
  );
}
