// Questions about the past, which the core answers on a machine of its own.
import { c, type Machine, type Pointer } from "../core/core.ts";
import { type Job, STEP_CYCLES, type Steps, startJob } from "../session/jobs.ts";

type Survey = Pointer<"pw_survey">;

export function startSurvey<Result>(
  label: string,
  machine: Machine,
  begin: () => Survey,
  read: (survey: Survey) => Result,
): Job<Result> {
  function* steps(): Steps<Result> {
    const survey = begin();
    try {
      while (!c.pw_advance_survey(survey, STEP_CYCLES)) yield c.pw_survey_progress(survey);
      return read(survey);
    } finally {
      c.pw_free_survey(survey);
    }
  }
  return startJob(label, steps(), machine);
}
