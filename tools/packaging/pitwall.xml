<?xml version="1.0" encoding="UTF-8"?>
<!-- HFE is in the shared database already. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-acorn-dfs-disc">
    <comment>Acorn DFS disc image</comment>
    <generic-icon name="media-floppy"/>
    <glob pattern="*.ssd"/>
    <glob pattern="*.dsd"/>
    <glob pattern="*.fsd"/>
  </mime-type>
  <mime-type type="application/x-acorn-adfs-disc">
    <comment>Acorn ADFS disc image</comment>
    <generic-icon name="media-floppy"/>
    <glob pattern="*.adl"/>
    <glob pattern="*.adm"/>
    <!-- Amiga discs and Ada source have these names too, and keep them unless the root directory is found. -->
    <glob pattern="*.adf" weight="40"/>
    <glob pattern="*.ads" weight="40"/>
    <magic>
      <match type="string" offset="513" value="Hugo">
        <match type="string" offset="1787" value="Hugo"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-uef-tape">
    <comment>UEF tape image</comment>
    <generic-icon name="media-tape"/>
    <glob pattern="*.uef"/>
    <magic>
      <match type="string" offset="0" value="UEF File!"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-csw-tape">
    <comment>CSW tape image</comment>
    <generic-icon name="media-tape"/>
    <glob pattern="*.csw"/>
    <magic>
      <match type="string" offset="0" value="Compressed Square Wave"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-pitwall-lap">
    <comment>pitwall lap</comment>
    <glob pattern="*.lap"/>
    <magic>
      <match type="string" offset="0" value="PITWALLT"/>
    </magic>
  </mime-type>
</mime-info>
