import { formatCheck } from '../../validation/formats.js'
import {
  dns1035LabelName,
  dnsLabelName,
  dnsSubdomainName,
  labelValueObjections,
  qualifiedNameObjections,
} from '../../validation/names.js'
import { type Library, fullName, reading } from '../model/overload.js'
import { BuiltList, Opaque, Optional } from '../model/values.js'
import { isUrl } from './network.js'
import { quoted } from './strings.js'

type Objections = (text: string) => readonly string[]

const schemaFormat =
  (name: string, objection: string): Objections =>
  (text) =>
    formatCheck(name)?.(text) ? [] : [objection]

const FORMATS: ReadonlyMap<string, Objections> = new Map(
  Object.entries<Objections>({
    dns1123Label: (text) => dnsLabelName(text, false),
    dns1123Subdomain: (text) => dnsSubdomainName(text, false),
    dns1035Label: (text) => dns1035LabelName(text, false),
    dns1123LabelPrefix: (text) => dnsLabelName(text, true),
    dns1123SubdomainPrefix: (text) => dnsSubdomainName(text, true),
    dns1035LabelPrefix: (text) => dns1035LabelName(text, true),
    qualifiedName: qualifiedNameObjections,
    labelValue: labelValueObjections,
    uri: (text) => (isUrl(text) ? [] : [`parse ${quoted(text)}: invalid URI for request`]),
    uuid: schemaFormat('uuid', 'does not match the UUID format'),
    byte: schemaFormat('byte', 'invalid base64'),
    date: schemaFormat('date', 'invalid date'),
    datetime: schemaFormat('datetime', 'invalid datetime'),
  }),
)

const named = (name: string): Opaque<Objections> | undefined => {
  const objections = FORMATS.get(name)
  return objections && new Opaque(fullName('format'), name, objections)
}

function validate({ content }: Opaque<Objections>, text: string): Optional {
  const objections = content(text)
  return new Optional(objections.length > 0 ? new BuiltList(objections) : undefined)
}

export const namedFormats = (): Library => ({
  ...Object.fromEntries(
    [...FORMATS.keys()].map((name) => [`format::${name}(): format`, () => named(name) ?? null]),
  ),
  'format::named(string): optional<format>': (name: string) => new Optional(named(name)),
  'format.validate(string): optional<list<string>>': [
    validate,
    { cost: (_, { size }) => 32 * reading(size) },
  ],
})
