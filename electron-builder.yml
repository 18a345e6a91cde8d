appId: org.groundplan.app
productName: Groundplan
directories:
  output: release
  buildResources: assets
files:
  - package.json
  - assets/**
  - bin/**
  - dist/**
# The engine and the store run as forked Node processes, and load addons and WebAssembly by path.
asar: false
# The addons are prebuilt against Node-API, which Electron shares.
npmRebuild: false
publish: null
linux:
  target: [AppImage, deb]
  category: Development
  executableName: groundplan
  maintainer: The Groundplan project
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
