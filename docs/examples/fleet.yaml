version: 1
hub:
  context: hub
members:
  - context: east
    labels:
      env: prod
  - name: lab
    context: west
    labels:
      env: test
