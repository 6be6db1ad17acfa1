import fc from 'fast-check'
import { stringify } from 'yaml'

const words = (text: string) => fc.constantFrom(...text.split('¦'))

const indent = words('¦¦¦  ¦  ¦    ¦ ¦- ¦- ¦  - ¦-   ¦- - ¦? ¦: ¦\t¦ \t')
const key = words('a: ¦b: ¦a: ¦c:¦"q": ¦f:x: ¦y: ¦__proto__: ¦<<: ¦&k d: ¦*k : ¦*k: ¦e  : ¦¦¦')
const value = words(
  String.raw`¦¦¦x¦1¦no¦|¦|-¦|+¦>¦>2-¦|#c¦{}¦[]¦[a,¦b]¦{a: 1,¦b: 2}¦[a: b]¦{a, b}¦{"a":1}¦[cat, -]¦[a:, b]¦]¦"q"¦"q¦q"¦'s'¦` +
    String.raw`'s''¦s'¦"q"#c¦[]#c¦"\t\x41\ \/"¦"a\¦"\q"¦# c¦x # c¦x#c¦x: z¦x:¦-¦-x¦?x¦:x¦.inf¦&k v¦&k¦&k {m: 1}¦*k¦` +
    String.raw`!!str 1¦!!str¦!x y¦~¦é¦http://h/p?q=1¦[http://h]¦%x¦@x¦x  `,
)
const line = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(indent, key, value).map((parts) => parts.join('')) },
  words('---¦--- # c¦---#c¦a:¦¦  ¦# c'),
)

const text = fc.string({ unit: fc.constantFrom(...'abab1  \n:#-"\'\t,[\\') })
export const data = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', 'b', 'c d', '-'), tie('value'), { noNullPrototype: true }),
  ),
})).value

export const style = fc.record({
  indentSeq: fc.boolean(),
  indent: fc.constantFrom(2, 4),
  collectionStyle: fc.constantFrom('any', 'flow'),
  defaultStringType: fc.constantFrom(
    'PLAIN',
    'QUOTE_DOUBLE',
    'QUOTE_SINGLE',
    'BLOCK_FOLDED',
    'BLOCK_LITERAL',
  ),
  defaultKeyType: fc.constant('PLAIN'),
  lineWidth: fc.constantFrom(12, 80),
  minContentWidth: fc.constant(4),
  version: fc.constant('1.1'),
})

const EDITS = [
  (line: string) => line.trimStart(),
  (line: string) => line.replace(/^ {1,2}/, ''),
  (line: string) => ` ${line}`,
  (line: string) => `${line}#c`,
  (line: string) => `${line} # c`,
  (line: string) => `${line}\t`,
  (line: string) => `\n${line}`,
  (line: string) => `# c\n${line}`,
]

const edited = fc
  .tuple(data, style, fc.array(fc.tuple(fc.nat(), fc.constantFrom(...EDITS)), { maxLength: 2 }))
  .map(([spec, options, edits]) => {
    const lines = stringify({ spec }, options).trimEnd().split('\n')
    for (const [at, edit] of edits) lines[at % lines.length] = edit(lines[at % lines.length])
    return lines
  })

/** The fields of a map as people might type them, valid or not. */
export const variation = fc
  .oneof(
    fc.array(line, { maxLength: 4 }),
    fc.array(line, { maxLength: 3 }).map((lines) => ['spec:', ...lines]),
    edited,
  )
  .map((lines) => `${lines.join('\n')}\n`)
