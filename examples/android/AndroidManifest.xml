<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.libterrain.flyover">
  <uses-sdk android:minSdkVersion="29" android:targetSdkVersion="34" />
  <uses-feature android:glEsVersion="0x00030001" android:required="true" />
  <application android:label="Terrain flyover" android:hasCode="false">
    <activity android:name="android.app.NativeActivity" android:exported="true"
              android:configChanges="orientation|screenSize|screenLayout|keyboardHidden"
              android:theme="@android:style/Theme.NoTitleBar.Fullscreen">
      <meta-data android:name="android.app.lib_name" android:value="terrain_flyover" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
