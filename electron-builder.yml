appId: org.groundplan.app
productName: Groundplan
artifactName: groundplan-${version}-${os}-${arch}.${ext}
directories:
  output: release
# Drawn from assets/icon.svg by "npm run package".
icon: dist/icon.png
files:
  - package.json
  - LICENSE
  - NOTICE.txt
  - README.md
  - docs/**
  - assets/**
  - '!assets/launchers'
  - bin/**
  - dist/{desktop,node,renderer}/**
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/fs-native-extensions/prebuilds/{android,ios}-*'
  - '!**/*.map'
extraResources:
  - from: assets/launchers
    to: bin
    filter: [groundplan, groundplan.cmd]
# The engine and the store run as forked Node processes, and load addons and WebAssembly by path.
# OpenPGP.js has to stay replaceable, too.
asar: false
# The addons are prebuilt against Node-API, which Electron shares.
npmRebuild: false
publish: null
# docs/security.md gives the reasons.
electronFuses:
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: true
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true
linux:
  target: [AppImage, deb]
  category: Development
  icon: assets/icon.svg
  syncDesktopName: true
  # "groundplan" is the command line.
  executableName: groundplan-app
  maintainer: The Groundplan project
  synopsis: Draw, plan and apply infrastructure
appImage:
  # The default is "--no-sandbox".
  executableArgs: []
deb:
  # A folder that is dropped on the launcher comes as a path, not as an address.
  executableArgs: ['%f']
  packageCategory: devel
  # electron-builder's own list lacks the first two, which Electron links to.
  depends:
    - libasound2t64 | libasound2
    - libgbm1
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libsecret-1-0
    - xdg-utils
  recommends: [git]
  fpm:
    - assets/launchers/groundplan-deb=/usr/bin/groundplan
    - NOTICE.txt=/usr/share/doc/groundplan/copyright
mac:
  target: dmg
  category: public.app-category.developer-tools
  extendInfo:
    # Lets a folder be dropped on the Dock's icon.
    CFBundleDocumentTypes:
      - {
          CFBundleTypeName: Folder,
          CFBundleTypeRole: Editor,
          LSHandlerRank: Alternate,
          LSItemContentTypes: [public.folder],
        }
win:
  target: nsis
