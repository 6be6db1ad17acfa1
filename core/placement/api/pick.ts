import {
  type Codec,
  type Decoded,
  described,
  flag,
  integer,
  listOf,
  refined,
  struct,
  text,
} from '../../objects/codecs.js'
import { isQualifiedName } from '../../objects/text/names.js'

const labelKey = refined(text, (key) => (isQualifiedName(key) ? undefined : 'expected the key of a label'))

const pick = struct(
  { count: described('How many members to choose.', integer(0)) },
  { spreadBy: described('A label over whose values the choice is spread evenly.', labelKey) },
)

export type PickSpec = Decoded<typeof pick>
export const PickSpec: Codec<PickSpec> = described('Chooses some of the selected members; absent, all.', pick)

const choice = struct(
  { name: text },
  {
    lostSince: described('Since when it has been unreachable.', text),
    leaving: described('It was drained, and stays until its replacement is available.', flag),
  },
)

export type Choice = Decoded<typeof choice>
export const Choices: Codec<readonly Choice[]> = described(
  'The members that pick has chosen.',
  listOf(choice),
)
