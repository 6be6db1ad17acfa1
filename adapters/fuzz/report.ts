import { explainFailure, type Paint } from '../../sim/scenario/results/explain.js'
import { columns, escapeLine, escapeLines, formatDuration } from '../../core/objects/text/terminal.js'
import type { Found, CampaignResult } from './pool.js'
import type { Bound } from '../../sim/fuzz/campaign.js'

const figure = (value: number): string =>
  value.toLocaleString('en-US', { maximumFractionDigits: value < 100 ? 1 : 0 })

const histories = (count: number): string => `${figure(count)} ${count === 1 ? 'history' : 'histories'}`
const rounded = (durationMs: number, unitMs: number): string =>
  formatDuration(Math.round(durationMs / unitMs) * unitMs)

export function ratesOf({ histories, virtualMs, realMs }: CampaignResult): {
  historiesPerSecond: number
  virtualOverReal: number
} {
  const perRealMs = (amount: number): number => (realMs > 0 ? amount / realMs : 0)
  return { historiesPerSecond: perRealMs(histories * 1000), virtualOverReal: perRealMs(virtualMs) }
}

function speedOf(outcome: CampaignResult): string {
  const { historiesPerSecond } = ratesOf(outcome)
  return outcome.unrepeated
    ? `${figure(60 * historiesPerSecond)} a minute`
    : `${figure(historiesPerSecond)} a second`
}

export const unreachedIn = ({ branches }: CampaignResult): string[] =>
  Object.entries(branches).flatMap(([branch, count]) => (count === 0 ? [branch] : []))

export function progressLine(outcome: CampaignResult, total: number): string {
  if (outcome.found) return `Shrinking history ${outcome.found.history}`
  const count = Number.isFinite(total)
    ? `${figure(outcome.histories)} of ${histories(total)}`
    : histories(outcome.histories)
  return `${count} in ${rounded(outcome.realMs, 1000)}, ${speedOf(outcome)}`
}

function table(heading: string, counts: Readonly<Record<string, number>>): string[] {
  const rows = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [[name, figure(count)]] : []))
  return rows.length > 0 ? [heading, ...columns(rows, 1).map((line) => `  ${line}`)] : []
}

export function summaryLines(outcome: CampaignResult): string[] {
  const { unrepeated } = outcome
  const { virtualOverReal } = ratesOf(outcome)
  const unreached = unreachedIn(outcome).map((branch) => `  ${escapeLine(branch)}`)
  return [
    `Played ${histories(outcome.histories)} of seed ${outcome.seed} in ${rounded(outcome.realMs, 100)}, ${speedOf(outcome)}.`,
    ...(unrepeated
      ? []
      : [`Virtual time: ${rounded(outcome.virtualMs, 1000)}, ${figure(virtualOverReal)} times real time.`]),
    ...table('Faults injected:', outcome.faults),
    ...table('Rare branches, and the histories that reached them:', outcome.branches),
    ...(unreached.length > 0 ? ['Rare branches never reached:', ...unreached] : []),
    ...(unrepeated?.length ? ['Failed once, and not when played again:'] : []),
    ...(unrepeated ?? []).map((each) =>
      escapeLine(`  history ${each.history}, ${each.invariant}: ${each.message}`),
    ),
  ]
}

export function findingLines({ history, invariant, yaml, failure, repeats }: Found, paint: Paint): string[] {
  const heading = `${paint('red', 'Failed')}: history ${history} breaks ${escapeLine(invariant)}.`
  return [
    `${heading} ${failure ? 'Shrunk' : 'Shrinking was interrupted; in full'}:`,
    '',
    escapeLines(yaml),
    ...(failure ? [...explainFailure(failure, paint), ''] : []),
    ...(repeats
      ? [`The history failed twice, and this scenario in ${repeats.failed} of ${repeats.played} replays.`]
      : []),
  ]
}

export const boundLine = ({ faults, requests, histories: count }: Bound): string =>
  `Every choice of up to ${faults} fault${faults === 1 ? '' : 's'} at the scenario's ${figure(requests)} requests: ${histories(count)}.`

/** What a campaign without a finding has shown. */
export function verdictOf({ exhaustive, histories: played, unrepeated }: CampaignResult): string {
  if (unrepeated?.length) return 'no history broke an invariant twice.'
  if (!exhaustive) return 'no history broke an invariant.'
  if (played < exhaustive.histories)
    return `no history broke an invariant, but only ${figure(played)} of the ${figure(exhaustive.histories)} within the bound were played.`
  return `no history broke an invariant, and all within the bound were played.\n${boundLine(exhaustive)}`
}
