// Fuzzes one mutant, in a process of its own, since a mutant may loop for ever or use up the memory.

import { buildLibrary, type Replacement } from '../build.js'
import { PLACEMENT_SUBJECT } from '../placement/subject.js'

export interface Trial {
  readonly replacement: Replacement
  readonly seed: number
  readonly histories: number
}

export type Progress =
  | { readonly played: number }
  | { readonly verdict: 'killed' | 'survived' | 'unused'; readonly detail: string }

const tell = (progress: Progress) => new Promise((sent) => process.send?.(progress, sent))

async function judge({ replacement, seed, histories }: Trial): Promise<Progress> {
  const library = await buildLibrary(PLACEMENT_SUBJECT, [replacement]).catch((error: Error) => error)
  if (library instanceof Error)
    return { verdict: /nothing imports/.test(library.message) ? 'unused' : 'killed', detail: library.message }
  const campaign = library.campaignOf({ ...library.options, seed })
  for (let index = 0; index < histories; index++) {
    const { broken } = library.playHistory(campaign, index)
    if (broken) return { verdict: 'killed', detail: `${broken} in history ${index}` }
    await tell({ played: index })
  }
  return { verdict: 'survived', detail: `${histories} histories` }
}

process.once('message', (trial: Trial) => void judge(trial).then(tell))
