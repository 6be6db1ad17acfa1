import type { KubeObject } from '../../../../core/objects/object.js'
import { own, compareText } from '../../../../core/objects/json/fields.js'

/** The name of the class that one of these annotations marks as the default: the newest, then the first by name. */
export const defaultClassName = (
  classes: readonly KubeObject[],
  marks: readonly string[],
): string | undefined =>
  classes
    .map(({ metadata }) => metadata)
    .filter(({ annotations }) => marks.some((mark) => own(annotations, mark) === 'true'))
    .sort(
      (a, b) =>
        compareText(b.creationTimestamp ?? '', a.creationTimestamp ?? '') || compareText(a.name, b.name),
    )[0]?.name
