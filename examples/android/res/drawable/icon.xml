<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android" android:width="48dp"
        android:height="48dp" android:viewportWidth="48" android:viewportHeight="48">
  <path android:fillColor="#7FB2E0" android:pathData="M0,0H48V48H0Z" />
  <path android:fillColor="#5F7086" android:pathData="M0,32L12,19L18,24L29,10L48,32V48H0Z" />
  <path android:fillColor="#5C9434" android:pathData="M0,34Q14,27 27,34T48,35V48H0Z" />
</vector>
