<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tandem-replay">
    <comment>Tandem replay</comment>
    <comment xml:lang="zh_CN">Tandem 回放</comment>
    <icon name="tandem"/>
    <glob pattern="*.tandem"/>
  </mime-type>
</mime-info>
