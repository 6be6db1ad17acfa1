import fc from 'fast-check'
import type { Sequence } from '../../sim/apiserver/recorded/sequence.js'
import { sequencesByKind } from './generators/kinds.js'
import type { Harness, Comparison } from './harness.js'
import { shrink, signatureOf } from './shrink.js'

export interface CampaignOptions {
  readonly requests: number
  readonly seed: number
  readonly kinds?: readonly string[]
  readonly onFailure?: (failure: Comparison) => void
}

interface CampaignReport {
  sequences: number
  requests: number
  events: number
  readonly statuses: Record<number, number>
  /** Sequences that disagreed and then agreed when played again, with what differed. */
  readonly unrepeatable: Comparison[]
  /** Sequences that disagreed every time. */
  disagreeing: number
  /** One shrunk sequence for each way to disagree. */
  readonly failures: Comparison[]
}

const CONCURRENT_SEQUENCES = 32
const MAX_SHRUNK_FAILURES = 40
/** A busy server may need more than the first second to deliver its events. */
const REPLAY_WATCH_SECONDS = [2, 4]

function* generate({
  requests,
  seed,
  kinds = [...sequencesByKind.keys()],
}: CampaignOptions): Generator<Sequence> {
  for (let index = 0, left = requests; left > 0; index++) {
    const arbitrary = sequencesByKind.get(kinds[index % kinds.length]!)!
    const [sequence] = fc.sample(arbitrary, {
      seed: (Math.imul(seed, 1_000_003) + index) | 0,
      numRuns: 1,
      unbiased: true,
    })
    yield { ...sequence!, steps: sequence!.steps.slice(0, left) }
    left -= sequence!.steps.length
  }
}

export async function runCampaign(harness: Harness, options: CampaignOptions): Promise<CampaignReport> {
  const report: CampaignReport = {
    sequences: 0,
    requests: 0,
    events: 0,
    statuses: {},
    unrepeatable: [],
    disagreeing: 0,
    failures: [],
  }
  const signatures = new Set<string | undefined>()

  async function check(sequence: Sequence): Promise<void> {
    const first = await harness.compare(sequence)
    let outcome = first
    // Either server may hand out a freed port again by chance, so each replay draws anew on both.
    for (const [replay, seconds] of REPLAY_WATCH_SECONDS.entries())
      if (outcome.disagreement) outcome = await harness.compare(sequence, seconds, 2 + replay)
    report.sequences++
    report.requests += sequence.steps.length
    report.events += Object.values(outcome.recording.events).flat().length
    for (const { status } of outcome.raw) report.statuses[status] = (report.statuses[status] ?? 0) + 1
    if (!outcome.disagreement) return void (first.disagreement && report.unrepeatable.push(first))
    report.disagreeing++
    if (signatures.has(signatureOf(outcome)) || signatures.size >= MAX_SHRUNK_FAILURES) return
    signatures.add(signatureOf(outcome))
    const failure = await shrink(harness, outcome)
    report.failures.push(failure)
    options.onFailure?.(failure)
  }

  const sequences = generate(options)
  const work = async () => {
    for (const sequence of sequences) await check(sequence)
  }
  await Promise.all(Array.from({ length: CONCURRENT_SEQUENCES }, work))
  return report
}
