// Questions about the past, which the core answers on a machine of its own.
import { c, type Pointer } from "../core/core.ts";
import { inSteps, type Steps } from "../session/jobs.ts";

type Survey = Pointer<"pw_survey">;

export function* surveying<Result>(begin: () => Survey, read: (survey: Survey) => Result): Steps<Result> {
  const survey = begin();
  try {
    yield* inSteps(
      (cycles) => c.pw_advance_survey(survey, cycles),
      () => c.pw_survey_progress(survey),
    );
    return read(survey);
  } finally {
    c.pw_free_survey(survey);
  }
}
