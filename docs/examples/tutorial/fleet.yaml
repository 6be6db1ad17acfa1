version: 1
hub:
  context: hub
members:
  - context: eu
controllers:
  - mirror
lease:
  namespace: default
  name: mirror
