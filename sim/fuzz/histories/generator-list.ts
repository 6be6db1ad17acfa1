import {
  anything,
  type Codec,
  integer,
  listOf,
  mapOf,
  nonEmptyText,
  refined,
  satisfying,
  struct,
} from '../../../core/objects/codecs.js'
import type { HistoryGenerator } from './generator.js'

const arbitrary = satisfying(
  'a fast-check arbitrary',
  {},
  (x) => typeof x === 'object' && x !== null && 'generate' in x,
)
const actions = refined(mapOf(arbitrary), (all) =>
  Object.keys(all).length > 0 ? undefined : 'needs at least one action',
)
const setting = satisfying(
  'a scenario without version and name, or an arbitrary of one',
  {},
  (x) => typeof x === 'object' && x !== null && ('clusters' in x || 'generate' in x),
)

/** Checks a user's generators without loading fast-check. */
export const generatorList = listOf(
  struct(
    { name: nonEmptyText, setting, actions },
    {
      maxActions: integer(1, 1000),
      branches: listOf(nonEmptyText),
      features: anything,
    },
  ),
) as Codec<unknown> as Codec<readonly HistoryGenerator[]>
