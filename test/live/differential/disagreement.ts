import { isFields, jsonEqual, own } from '../../../core/objects/json/fields.js'
import type { Transcript } from '../../sim/apiserver/recorded/play.js'

export interface Disagreement {
  /** The first step that was answered differently. Absent if only watch events differ. */
  readonly step?: number
  readonly differences: readonly string[]
}

const MAX_DIFFERENCES = 6
const shown = (value: unknown): string => JSON.stringify(value)?.slice(0, 400) ?? 'nothing'

function differences(real: unknown, simulated: unknown, path: string): string[] {
  if (jsonEqual(real, simulated)) return []
  if (isFields(real) && isFields(simulated)) {
    const keys = Object.keys({ ...real, ...simulated })
    return keys.flatMap((key) => differences(own(real, key), own(simulated, key), `${path}.${key}`))
  }
  if (Array.isArray(real) && Array.isArray(simulated) && isFields(real[0])) {
    const longer = real.length > simulated.length ? real : simulated
    return longer.flatMap((_, index) => differences(real[index], simulated[index], `${path}[${index}]`))
  }
  return [`${path}: real ${shown(real)}, simulated ${shown(simulated)}`]
}

export function disagreementOf(real: Transcript, simulated: Transcript): Disagreement | undefined {
  for (const [step, answer] of real.answers.entries()) {
    const found = differences(answer, simulated.answers[step], 'answer')
    if (found.length > 0) return { step, differences: found.slice(0, MAX_DIFFERENCES) }
  }
  const found = differences(real.events, simulated.events, 'events')
  return found.length > 0 ? { differences: found.slice(0, MAX_DIFFERENCES) } : undefined
}
