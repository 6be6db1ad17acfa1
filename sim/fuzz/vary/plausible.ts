import fc from 'fast-check'
import { isDnsLabel } from '../../../core/objects/text/names.js'

/** Texts of one sort, with the values and the names of fields that call for them. */
interface Sort {
  readonly looks?: RegExp
  readonly named?: RegExp
  readonly texts: readonly string[]
}

const WORDS = ['alpha', 'beta', 'gamma']
const HOSTS = WORDS.map((word) => `${word}.example.com`)
const URLS = HOSTS.map((host) => `https://${host}`)
const EMAILS = WORDS.map((word) => `${word}@example.com`)
const ADDRESSES = ['192.0.2.1', '192.0.2.2', '192.0.2.3']
const RANGES = ['192.0.2.0/24', '198.51.100.0/24']
const DURATIONS = ['30s', '1m', '2m']
const TIMES = ['2031-01-01T00:00:00Z', '2032-01-01T00:00:00Z']
const UUIDS = (version: number): string[] =>
  [1, 2].map((last) => `00000000-0000-${version}000-8000-00000000000${last}`)

const BY_FORMAT = new Map(
  Object.entries({
    bsonobjectid: ['a', 'b'].map((digit) => digit.repeat(24)),
    byte: ['YWxwaGE=', 'YmV0YQ=='],
    cidr: RANGES,
    creditcard: ['4111111111111111', '4242424242424242'],
    date: ['2031-01-01', '2032-01-01'],
    datetime: TIMES,
    duration: DURATIONS,
    email: EMAILS,
    hexcolor: ['#112233', '#445566'],
    hostname: HOSTS,
    ipv4: ADDRESSES,
    ipv6: ['2001:db8::1', '2001:db8::2'],
    isbn: ['0000000000', '1111111111'],
    isbn10: ['0000000000', '1111111111'],
    isbn13: ['9780000000002', '9780000000019'],
    mac: ['02:00:00:00:00:01', '02:00:00:00:00:02'],
    rgbcolor: ['rgb(1,2,3)', 'rgb(4,5,6)'],
    ssn: ['000-00-0001', '000-00-0002'],
    uri: URLS,
    uuid: UUIDS(4),
    uuid3: UUIDS(3),
    uuid4: UUIDS(4),
    uuid5: UUIDS(5),
  }),
)

/** Names are matched as lower-case words, the field's own last: `resources limits cpu`. The first that fits counts. */
const SORTS: readonly Sort[] = [
  // No node has another label.
  { named: /node selector kubernetes\.io\/os$/, texts: ['linux'] },
  // No request is above a limit.
  { named: /requests cpu$/, texts: ['10m', '20m', '50m'] },
  { named: /limits cpu$/, texts: ['2', '3', '4'] },
  { named: /\bcpus?( request| limit)?$/, texts: ['100m', '200m', '500m'] },
  { named: /requests memory$/, texts: ['16Mi', '32Mi', '64Mi'] },
  { named: /limits memory$/, texts: ['4Gi', '6Gi', '8Gi'] },
  { looks: /^\d+(\.\d+)?([KMGT]i|[kMGT])$/, texts: ['1Gi', '2Gi', '3Gi'] },
  { looks: /^HTTPS?$/, texts: ['HTTP', 'HTTPS'] },
  { looks: /^\d+%$/, texts: ['25%', '50%'] },
  { looks: /^(true|false)$/, texts: ['true', 'false'] },
  { looks: /^\d{4}-\d\d-\d\dT/, named: /\b(timestamp|at)$/, texts: TIMES },
  { looks: /^(@\w+|([\d*/,-]+ ){4}\S+)$/, named: /\b(schedule|cron)$/, texts: ['0 3 * * *', '0 4 * * 0'] },
  { looks: /^https?:\/\//, named: /\b(ur[li]|endpoint)s?$/, texts: URLS },
  { looks: /^[\d.]+\/\d+$/, named: /\b(cidr|subnet|source range)s?$/, texts: RANGES },
  { looks: /^\d+(\.\d+){3}$/, named: /\bip( ?s| address(es)?)?$/, texts: ADDRESSES },
  { looks: /^\S+@\S+\.[a-z]+$/, named: /\bemails?$/, texts: EMAILS },
  { looks: /^\//, named: /\b(path|dir|directory)s?$/, texts: WORDS.map((word) => `/${word}`) },
  { named: /\bimages?$/, texts: ['1.0', '1.1', '2.0'].map((tag) => `example.com/app:${tag}`) },
  { named: /\b(memory|storage|size|capacity|quota|disk)( request| limit)?$/, texts: ['1Gi', '2Gi', '3Gi'] },
  {
    looks: /^(\d+(ms|s|m|h))+$/,
    named: /\b(timeout|interval|duration|period|ttl|delay|retention)$/,
    texts: DURATIONS,
  },
  { named: /\b(version|tag)$/, texts: ['1.0.0', '1.1.0', '2.0.0'] },
  { named: /\bpull policy$/, texts: ['Always', 'IfNotPresent'] },
  { named: /\brestart policy$/, texts: ['Always'] },
  { named: /\bdns policy$/, texts: ['ClusterFirst', 'Default'] },
  { named: /\bservice type$/, texts: ['ClusterIP', 'NodePort'] },
  { named: /\bprotocol$/, texts: ['TCP', 'UDP'] },
  { named: /\baccess modes?$/, texts: ['ReadWriteOnce', 'ReadWriteMany'] },
  { named: /\btolerations operator$/, texts: ['Equal'] },
  { named: /\b(expressions|fields) operator$/, texts: ['In', 'NotIn'] },
  { named: /\bwhen unsatisfiable$/, texts: ['ScheduleAnyway', 'DoNotSchedule'] },
  { named: /\bhttp get scheme$/, texts: ['HTTP', 'HTTPS'] },
  { named: /\beffect$/, texts: ['NoExecute', 'NoSchedule'] },
  { named: /\b(log|logging) level$/, texts: ['debug', 'info', 'warn'] },
  { named: /\btime ?zone$/, texts: ['Etc/UTC', 'Europe/Paris'] },
  { looks: /^([a-z][a-z\d-]*\.)+[a-z]{2,}$/, named: /\b(host|hostname|domain|dns name)s?$/, texts: HOSTS },
]

/** Such a field takes one of a few words, although its schema does not say which. */
const VOCABULARY = /\b(type|policy|mode|strategy|kind|group|api version|protocol|operator)$/
const MAX_SAMPLES = 40

/** `['spec', 'logLevel']` as `spec log level`. */
export const wordsOf = (keys: readonly (string | undefined)[]): string =>
  keys
    .filter((key) => key !== undefined)
    .join(' ')
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3 $2$4')
    .replace(/[-_]/g, ' ')
    .toLowerCase()

export const textsOfFormat = (format = ''): readonly string[] =>
  BY_FORMAT.get(format.replaceAll('-', '')) ?? []

/** `web:1.4` becomes `web:1.5` and `web:1.6`. */
const successorsOf = (text: string): string[] =>
  [0, 1, 2].map((step) => text.replace(/\d+(?=\D*$)/, (digits) => String(BigInt(digits) + BigInt(step))))

/** What the field's name or an example shows it to be; undefined if neither does. */
export function textsLike(words: string, example: string | undefined): readonly string[] | undefined {
  const named = SORTS.find((sort) => sort.named?.test(words))
  if (example === undefined || /\bnode selector /.test(words)) return example ? [example] : named?.texts
  if (/^v?\d+(\.\d+){0,2}$|^\d+m$|^[\w./-]+:v?\d[\w.-]*$/.test(example)) return successorsOf(example)
  const alike = /\b(requests|limits) \w+$/.test(words)
    ? undefined
    : SORTS.find(({ looks }) => looks?.test(example))
  if (alike) return alike.texts
  // A size of `small` is no quantity, and a protocol of `GRPC` is not among those of a Service.
  const isWord = /^[A-Za-z]+$/.test(example) && !/\bimages?$/.test(words)
  if (named && (!isWord || named.texts.includes(example))) return named.texts
  if (named || VOCABULARY.test(words) || /^\s*[[{]|\n/.test(example)) return [example]
  return /^[A-Z][A-Z\d_]*$/.test(example) ? WORDS.map((word) => word.toUpperCase()) : undefined
}

/** Names that suit most fields, cut or padded to the length. */
export const plainTexts = (minLength = 0, maxLength = Infinity): string[] =>
  WORDS.map((word) => word.padEnd(Math.min(minLength, 1024), 'x').slice(0, maxLength))

/** For a pattern that no word fits: these sorts, in turn. */
export const otherTexts: readonly (readonly string[])[] = [
  WORDS.map((word) => word.replace(/^./, (first) => first.toUpperCase())),
  WORDS.map((word) => word.toUpperCase()),
  HOSTS,
  WORDS.map((word) => `example.com/${word}`),
  ['1', '2', '3'],
  ...SORTS.map(({ texts }) => texts),
]

/** Texts that fit a pattern, the plainest first; none if its syntax is only Go's. */
export function textsMatching(pattern: string): string[] {
  const oddness = (text: string): number => (isDnsLabel(text) ? 0 : /^[\w./:-]+$/.test(text) ? 1 : 2)
  try {
    const anchored = new RegExp(
      /^\^.*\$$/.test(pattern) ? pattern : `^(?:${pattern.replace(/^\^|(?<!\\)\$$/g, '')})$`,
    )
    const texts = fc.sample(fc.stringMatching(anchored), { seed: 1, numRuns: MAX_SAMPLES })
    return [...new Set(texts)].sort(
      (left, right) => oddness(left) - oddness(right) || left.length - right.length,
    )
  } catch {
    return []
  }
}

/** Small ones that suit the name, or lie near the example. */
export function numbersLike(words: string, example: number | undefined): number[] {
  if (/\bnode port$/.test(words)) return [30_080, 30_081]
  if (/\bports?( number)?$/.test(words)) return [8080, 8081, 9090]
  if (example !== undefined && example > 3) return [example - 1, example, example + 1]
  if (/\b(deadline|timeout) seconds$|\bseconds after finished$/.test(words)) return [7200, 10_800]
  if (/\bseconds$/.test(words)) return [10, 20, 30]
  return /\b(user|group|uid|gid)$/.test(words) ? [1000, 2000] : [1, 2, 3]
}

/** For new entries of a map. */
export function keysLike(words: string): readonly string[] {
  if (/\bnode selector$/.test(words)) return ['kubernetes.io/os']
  return /\b(requests|limits|resources)$/.test(words) ? ['cpu', 'memory'] : WORDS
}
